import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** HDU 4101 as people write it, with a Scanner and recursion: `Siege MISTAKE`. With no such mistake, it is right. */
public class Siege {
    static final int[] DOWN = {0, 1, 0, -1};
    static final int[] RIGHT = {1, 0, -1, 0};

    static String mistake;
    /** The grid with a ring of empty cells around it. */
    static int[][] cells;
    static boolean[][] inner;
    static boolean[][] outer;

    public static void main(String[] arguments) {
        mistake = arguments[0];
        List<long[]> hoard = new ArrayList<>();
        while (mistake.equals("hoard")) {
            hoard.add(new long[1000]);
        }
        if (mistake.equals("large-array")) {
            // It is no mistake, since it is within the judge's 32 MiB.
            hoard.add(new long[(28 << 20) / Long.BYTES]);
        }
        Scanner input = new Scanner(System.in);
        while (input.hasNextInt()) {
            System.out.println(aliWins(input) ? "Ali Win" : "Baba Win");
        }
    }

    static boolean aliWins(Scanner input) {
        int rows = input.nextInt();
        int columns = input.nextInt();
        cells = new int[rows + 2][columns + 2];
        inner = new boolean[rows + 2][columns + 2];
        outer = new boolean[rows + 2][columns + 2];
        int treasureRow = 0;
        int treasureColumn = 0;
        for (int row = 1; row <= rows; row++) {
            for (int column = 1; column <= columns; column++) {
                cells[row][column] = input.nextInt();
                if (cells[row][column] < 0) {
                    treasureRow = row;
                    treasureColumn = column;
                }
            }
        }
        floodInner(treasureRow, treasureColumn);
        return inner[0][0] || spareHits(0, 0) % 2 == 1;
    }

    static boolean isWithin(int row, int column) {
        return row >= 0 && column >= 0 && row < cells.length && column < cells[0].length;
    }

    static void floodInner(int row, int column) {
        if (!isWithin(row, column) || (inner[row][column] && !mistake.equals("never-marked"))) {
            return;
        }
        inner[row][column] = true;
        for (int side = 0; side < 4 && cells[row][column] <= 0; side++) {
            floodInner(row + DOWN[side], column + RIGHT[side]);
        }
    }

    static int spareHits(int row, int column) {
        if (!isWithin(row, column) || outer[row][column]) {
            return 0;
        }
        outer[row][column] = true;
        if (inner[row][column]) {
            return cells[row][column] - 1;
        }
        int hits = cells[row][column];
        for (int side = 0; side < 4; side++) {
            hits += spareHits(row + DOWN[side], column + RIGHT[side]);
        }
        return hits;
    }
}
