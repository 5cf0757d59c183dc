class Parentheses {
  static void build(String text, int left,
                    int right) {
    if (right == 0) { // base case
      System.out.println(text);
      return;
    }
    if (left > 0) // one is left to open
      build(text + "(", left - 1, right);
    if (right > left) // one is still open
      build(text + ")", left, right - 1);
  }

  public static void main(String[] args) {
    build("", 3, 3);
  }
}
