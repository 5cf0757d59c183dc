// N queens by brute force: only a full board is tested.
//
// java QueensBruteForce.java [N [all]]

import java.util.Stack;

public class QueensBruteForce {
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

    static boolean anyAttacked() {
        for (int row = 0; row < n; row++)
            if (attacked(row, queens.get(row))) return true;
        return false;
    }

    static boolean place(int row) {            //: call
        if (row == n) { // base case           //: base
            if (anyAttacked())                 //: flawed
                return false;                  //: reject
            System.out.println(queens);        //: print
            return oneIsEnough;                //: solved
        }
        for (int col = 0; col < n; col++) {    //: loop
            queens.push(col); // choose        //: record
            if (place(row + 1)) // explore     //: explore
                return true;                   //: succeed
            queens.pop(); // unchoose          //: undo
        }
        return false;                          //: fail
    }

    public static void main(String[] args) {
        if (args.length == 0) args = new String[] {"4"};
        n = Integer.parseInt(args[0]);
        oneIsEnough = args.length < 2;
        place(0);
    }
}
