class Fibonacci {
  static long fib(int n) {
    if (n <= 1) // base case
      return n;
    return fib(n - 1) + fib(n - 2);
  }

  public static void main(String[] args) {
    System.out.println(fib(6));
  }
}
