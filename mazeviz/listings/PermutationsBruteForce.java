// Every distinct arrangement of some items, by brute force: only a full row is tested.
//
// java PermutationsBruteForce.java [ITEM ITEM ...]

import java.util.ArrayList;
import java.util.List;
import java.util.Stack;

public class PermutationsBruteForce {
    static String[] items;
    static int n;
    static Stack<Integer> chosen = new Stack<>(); // the index of the item in each place so far

    // An item twice, or equal items out of order, which would repeat an arrangement.
    static boolean hasRepeat() {
        for (int at = 0; at < n; at++) {
            int j = chosen.get(at);
            for (int i : chosen.subList(0, at))
                if (items[i].equals(items[j]) && i >= j) return true;
        }
        return false;
    }

    static void printChosen() {
        List<String> row = new ArrayList<>();
        for (int i : chosen) row.add(items[i]);
        System.out.println(row);
    }

    static void arrange(int place) {          //: call
        if (place == n) { // base case        //: base
            if (hasRepeat())                  //: flawed
                return;                       //: reject
            printChosen();                    //: print
            return;                           //: done
        }
        for (int i = 0; i < n; i++) {         //: loop
            chosen.push(i); // choose         //: record
            arrange(place + 1); // explore    //: explore
            chosen.pop(); // unchoose         //: undo
        }
    }

    public static void main(String[] args) {
        items = args.length > 0 ? args : new String[] {"a", "b", "c"};
        n = items.length;
        arrange(0);
    }
}
