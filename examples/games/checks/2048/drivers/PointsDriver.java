import java.util.Arrays;

public class PointsDriver {
    public static void main(String[] args) {
        int[] row = Arrays.stream(args).mapToInt(Integer::parseInt).toArray();
        System.out.println(Row.points(row));
    }
}
