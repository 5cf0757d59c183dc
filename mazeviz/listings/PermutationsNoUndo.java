// A mistake to learn from: it never unchooses, and so finds only one arrangement.
//
// java PermutationsNoUndo.java [ITEM ITEM ...]

import java.util.Stack;

public class PermutationsNoUndo {
    static String[] items;
    static int n;
    static boolean[] used;
    static Stack<String> chosen = new Stack<>();

    // Equal items are used from left to right, so that no arrangement comes twice.
    static boolean isRepeat(int i) {
        for (int j = 0; j < i; j++)
            if (items[j].equals(items[i]) && !used[j]) return true;
        return false;
    }

    static void arrange(int place) {            //: call
        if (place == n) { // base case          //: base
            System.out.println(chosen);         //: print
            return;                             //: done
        }
        for (int i = 0; i < n; i++) {           //: loop
            if (used[i] || isRepeat(i))         //: used repeat
                continue;                       //: skip
            chosen.push(items[i]); // choose    //: push
            used[i] = true;                     //: record
            arrange(place + 1); // explore      //: explore undo
            // unchoose is missing
        }
    }

    public static void main(String[] args) {
        items = args.length > 0 ? args : new String[] {"a", "b", "c"};
        n = items.length;
        used = new boolean[n];
        arrange(0);
    }
}
