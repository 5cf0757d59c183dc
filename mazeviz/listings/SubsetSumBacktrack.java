// Numbers that add up to a target. A sum that is too large or out of reach is rejected at once.
//
// java SubsetSumBacktrack.java [NUMBER,NUMBER,... TARGET [all]]

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Stack;

public class SubsetSumBacktrack {
    static int[] nums;
    static int n, target;
    static boolean oneIsEnough;
    static Stack<Boolean> taken = new Stack<>(); // for each number so far, whether it is in

    static int sumAfter(int i) {
        return Arrays.stream(nums, i + 1, n).sum();
    }

    static void printSubset() {
        List<Integer> subset = new ArrayList<>();
        for (int i = 0; i < n; i++)
            if (taken.get(i)) subset.add(nums[i]);
        System.out.println(subset);
    }

    static boolean decide(int i, int total) {            //: call
        if (i == n) { // base case                       //: base
            printSubset();                               //: print
            return oneIsEnough;                          //: solved
        }
        for (var take : List.of(true, false)) {          //: loop
            int now = total + (take ? nums[i] : 0);      //: sum
            if (now > target) continue;                  //: over
            if (now + sumAfter(i) < target) continue;    //: short
            taken.push(take); // choose                  //: record
            if (decide(i + 1, now)) // explore           //: explore
                return true;                             //: succeed
            taken.pop(); // unchoose                     //: undo
        }
        return false;                                    //: fail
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
