// Every subset of some items. Each item is taken, and then left.
//
// java SubsetsBacktrack.java [ITEM ITEM ...]

import java.util.ArrayList;
import java.util.List;
import java.util.Stack;

public class SubsetsBacktrack {
    static String[] items;
    static int n;
    static Stack<Boolean> taken = new Stack<>(); // for each item so far, whether it is in

    static void printSubset() {
        List<String> subset = new ArrayList<>();
        for (int i = 0; i < n; i++)
            if (taken.get(i)) subset.add(items[i]);
        System.out.println(subset);
    }

    static void decide(int i) {                    //: call
        if (i == n) { // base case                 //: base
            printSubset();                         //: print
            return;                                //: done
        }
        for (var take : List.of(true, false)) {    //: loop
            taken.push(take); // choose            //: record
            decide(i + 1); // explore              //: explore
            taken.pop(); // unchoose               //: undo
        }
    }

    public static void main(String[] args) {
        items = args.length > 0 ? args : new String[] {"a", "b", "c"};
        n = items.length;
        decide(0);
    }
}
