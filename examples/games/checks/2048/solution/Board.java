public class Board {
    public static String status(int[][] grid, int goal) {
        boolean canMove = false;
        for (int row = 0; row < grid.length; row++) {
            for (int col = 0; col < grid.length; col++) {
                int tile = grid[row][col];
                if (tile >= goal) return "won";
                if (tile == 0) canMove = true;
                if (col > 0 && tile == grid[row][col - 1]) canMove = true;
                if (row > 0 && tile == grid[row - 1][col]) canMove = true;
            }
        }
        return canMove ? "playing" : "lost";
    }
}
