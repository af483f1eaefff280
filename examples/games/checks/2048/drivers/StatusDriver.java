import java.util.Scanner;

public class StatusDriver {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int size = input.nextInt();
        int goal = input.nextInt();
        int[][] grid = new int[size][size];
        for (int[] row : grid) {
            for (int col = 0; col < size; col++) row[col] = input.nextInt();
        }
        System.out.println(Board.status(grid, goal));
    }
}
