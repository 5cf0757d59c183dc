import java.util.*;

class FibonacciMemo {
  static Map<Integer, Long> memo =
      new HashMap<>();

  static long fib(int n) {
    if (n <= 1) // base case
      return n;
    if (!memo.containsKey(n))
      memo.put(n, fib(n - 1) + fib(n - 2));
    return memo.get(n);
  }

  public static void main(String[] args) {
    System.out.println(fib(6));
  }
}
