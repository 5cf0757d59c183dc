// A Sudoku, filled in reading order.
//
// java SudokuBacktrack.java [81 DIGITS, 0 FOR EMPTY [all]]

import java.util.Arrays;

public class SudokuBacktrack {
    static int[][] grid = new int[9][9];
    static boolean oneIsEnough;

    static boolean isFull() {
        for (int[] row : grid)
            for (int digit : row)
                if (digit == 0) return false;
        return true;
    }

    // Whether its row, column or box has that digit already.
    static boolean clashes(int row, int col, int digit) {
        int top = row - row % 3, left = col - col % 3;
        for (int i = 0; i < 9; i++) {
            if (grid[row][i] == digit || grid[i][col] == digit) return true;
            if (grid[top + i / 3][left + i % 3] == digit) return true;
        }
        return false;
    }

    // Squares are numbered from 0 to 80, in reading order.
    static int firstEmpty() {
        int square = 0;
        while (grid[square / 9][square % 9] != 0) square++;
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
        int row = at / 9, col = at % 9;                //: split
        for (int digit = 1; digit <= 9; digit++) {     //: loop
            if (clashes(row, col, digit)) continue;    //: row column box
            grid[row][col] = digit; // choose          //: record
            if (solve()) // explore                    //: explore
                return true;                           //: succeed
            grid[row][col] = 0; // unchoose            //: undo
        }
        return false;                                  //: fail
    }

    public static void main(String[] args) {
        if (args.length == 0) args = new String[] {
            "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
        };
        String digits = args[0];
        oneIsEnough = args.length < 2;
        for (int square = 0; square < 81; square++)
            grid[square / 9][square % 9] = digits.charAt(square) - '0';
        solve();
    }
}
