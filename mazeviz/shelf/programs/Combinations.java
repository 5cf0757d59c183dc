import java.util.*;

class Combinations {
  static Stack<Integer> chosen =
      new Stack<>();

  static void pick(int first, int n,
                   int k) {
    if (k == 0) { // base case
      System.out.println(chosen);
      return;
    }
    for (int i = first; i <= n; i++) {
      chosen.push(i); // choose
      pick(i + 1, n, k - 1); // explore
      chosen.pop(); // unchoose
    }
  }

  public static void main(String[] args) {
    pick(1, 5, 2);
  }
}
