// Numbers that add up to a target, by brute force: only a finished subset is tested.
//
// java SubsetSumBruteForce.java [NUMBER,NUMBER,... TARGET [all]]

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Stack;

public class SubsetSumBruteForce {
    static int[] nums;
    static int n, target;
    static boolean oneIsEnough;
    static Stack<Boolean> taken = new Stack<>(); // for each number so far, whether it is in

    static void printSubset() {
        List<Integer> subset = new ArrayList<>();
        for (int i = 0; i < n; i++)
            if (taken.get(i)) subset.add(nums[i]);
        System.out.println(subset);
    }

    static boolean decide(int i, int total) {          //: call
        if (i == n) { // base case                     //: base
            if (total != target)                       //: flawed
                return false;                          //: reject
            printSubset();                             //: print
            return oneIsEnough;                        //: solved
        }
        for (var take : List.of(true, false)) {        //: loop
            int now = total + (take ? nums[i] : 0);    //: sum
            taken.push(take); // choose                //: record
            if (decide(i + 1, now)) // explore         //: explore
                return true;                           //: succeed
            taken.pop(); // unchoose                   //: undo
        }
        return false;                                  //: fail
    }

    public static void main(String[] args) {
        if (args.length == 0) args = new String[] {"6,3,5,4", "12"};
        nums = Arrays.stream(args[0].split(",")).mapToInt(Integer::parseInt).toArray();
        n = nums.length;
        target = Integer.parseInt(args[1]);
        oneIsEnough = args.length < 3;
        decide(0, 0);
    }
}
