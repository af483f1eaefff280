import java.util.Arrays;

public class SlideDriver {
    public static void main(String[] args) {
        int[] row = Arrays.stream(args).mapToInt(Integer::parseInt).toArray();
        System.out.println(Arrays.toString(Row.slideLeft(row)));
    }
}
