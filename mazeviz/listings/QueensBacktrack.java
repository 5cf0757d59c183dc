// N queens. A square that is attacked is rejected at once.
//
// java QueensBacktrack.java [N [all]]

import java.util.Stack;

public class QueensBacktrack {
    static int n;
    static boolean oneIsEnough;
    static Stack<Integer> queens = new Stack<>(); // the column of the queen in each row so far

    // By a queen above it, along a column or a diagonal.
    static boolean attacked(int row, int col) {
        for (int above = 0; above < row; above++) {
            int across = Math.abs(queens.get(above) - col);
            if (across == 0 || across == row - above) return true;
        }
        return false;
    }

    static boolean place(int row) {            //: call
        if (row == n) { // base case           //: base
            System.out.println(queens);        //: print
            return oneIsEnough;                //: solved
        }
        for (int col = 0; col < n; col++) {    //: loop
            if (attacked(row, col))            //: attacked
                continue;                      //: skip
            queens.push(col); // choose        //: record
            if (place(row + 1)) // explore     //: explore
                return true;                   //: succeed
            queens.pop(); // unchoose          //: undo
        }
        return false;                          //: fail
    }

    public static void main(String[] args) {
        if (args.length == 0) args = new String[] {"8"};
        n = Integer.parseInt(args[0]);
        oneIsEnough = args.length < 2;
        place(0);
    }
}
