class Factorial {
  static long factorial(int n) {
    if (n <= 1) // base case
      return 1;
    return n * factorial(n - 1);
  }

  public static void main(String[] args) {
    System.out.println(factorial(5));
  }
}
