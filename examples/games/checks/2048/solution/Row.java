import java.util.Arrays;

public class Row {
    public static int[] slideLeft(int[] row) {
        int[] tiles = tilesOf(row);
        int[] slid = new int[row.length];
        int next = 0;
        for (int i = 0; i < tiles.length; i++) {
            boolean merges = i + 1 < tiles.length && tiles[i] == tiles[i + 1];
            slid[next++] = merges ? 2 * tiles[i++] : tiles[i];
        }
        return slid;
    }

    public static int points(int[] row) {
        int[] tiles = tilesOf(row);
        int points = 0;
        for (int i = 1; i < tiles.length; i++) {
            if (tiles[i] == tiles[i - 1]) points += 2 * tiles[i++];
        }
        return points;
    }

    private static int[] tilesOf(int[] row) {
        return Arrays.stream(row).filter(tile -> tile != 0).toArray();
    }
}
