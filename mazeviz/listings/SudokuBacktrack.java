// A Sudoku, filled in reading order.
//
// java SudokuBacktrack.java [ROW ... [all]]
//
// A row is its digits, with 0 for an empty square and A to G for 10 to 16.

import java.util.Arrays;

public class SudokuBacktrack {
    static int[][] grid;
    static int size;
    static boolean oneIsEnough;

    static boolean isFull() {
        for (int[] row : grid)
            for (int digit : row)
                if (digit == 0) return false;
        return true;
    }

    // Whether its row, column or box has that digit already.
    static boolean clashes(int row, int col, int digit) {
        int height = (int) Math.sqrt(size), width = size / height; // of a box
        int top = row - row % height, left = col - col % width;
        for (int i = 0; i < size; i++) {
            if (grid[row][i] == digit || grid[i][col] == digit) return true;
            if (grid[top + i / width][left + i % width] == digit) return true;
        }
        return false;
    }

    // Squares are numbered from 0, in reading order.
    static int firstEmpty() {
        int square = 0;
        while (grid[square / size][square % size] != 0) square++;
        return square;
    }

    static void printGrid() {
        System.out.println(Arrays.deepToString(grid));
    }

    static boolean solve() {                           //: call
        if (isFull()) { // base case                   //: base
            printGrid();                               //: print
            return oneIsEnough;                        //: solved
        }
        int at = firstEmpty();                         //: square
        int row = at / size, col = at % size;          //: split
        for (int digit = 1; digit <= size; digit++) {  //: loop
            if (clashes(row, col, digit)) continue;    //: row column box
            grid[row][col] = digit; // choose          //: record
            if (solve()) // explore                    //: explore
                return true;                           //: succeed
            grid[row][col] = 0; // unchoose            //: undo
        }
        return false;                                  //: fail
    }

    public static void main(String[] args) {
        if (args.length == 0) args = new String[] {"0014", "1000", "4000", "2003"};
        String words = String.join("", args), digits = words.replace("all", "");
        oneIsEnough = !words.endsWith("all");
        size = (int) Math.sqrt(digits.length());
        grid = new int[size][size];
        for (int square = 0; square < size * size; square++)
            grid[square / size][square % size] = Character.digit(digits.charAt(square), 17);
        solve();
    }
}
