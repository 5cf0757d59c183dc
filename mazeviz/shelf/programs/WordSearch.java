class WordSearch {
  static char[][] grid = {
    {'S','T','A','R'}, {'T','R','E','E'},
    {'A','C','K','S'}, {'N','E','T','S'}};
  static int[][] MOVES =
      {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

  static boolean spell(String word, int row,
                       int col) {
    grid[row][col] = '*'; // choose
    if (word.length() == 1) // base case
      return true;
    for (int[] by : MOVES) {
      int r = row + by[0], c = col + by[1];
      if (holds(r, c, word.charAt(1)))
        if (spell(word.substring(1), r, c))
          return true;
    }
    // unchoose
    grid[row][col] = word.charAt(0);
    return false;
  }

  static boolean holds(int row, int col,
                       char letter) {
    return row >= 0 && row < 4
        && col >= 0 && col < 4
        && grid[row][col] == letter;
  }

  static boolean find(String word) {
    for (int row = 0; row < 4; row++)
      for (int col = 0; col < 4; col++)
        if (holds(row, col, word.charAt(0)))
          if (spell(word, row, col))
            return true;
    return false;
  }

  public static void main(String[] args) {
    System.out.println(find("STACK"));
  }
}
