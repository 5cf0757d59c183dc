class KnightsTour {
  static int[][] JUMPS = {
    {-2, 1}, {-1, 2}, {1, 2}, {2, 1},
    {2, -1}, {1, -2}, {-1, -2}, {-2, -1}};

  static boolean tour(int[][] board,
      int row, int col, int move) {
    board[row][col] = move; // choose
    if (move == board.length * board.length)
      return true; // base case
    for (int[] by : JUMPS) {
      int r = row + by[0], c = col + by[1];
      if (isFree(board, r, c))
        if (tour(board, r, c, move + 1))
          return true;
    }
    board[row][col] = 0; // unchoose
    return false;
  }

  static boolean isFree(int[][] board,
                        int row, int col) {
    int n = board.length;
    return row >= 0 && row < n && col >= 0
        && col < n && board[row][col] == 0;
  }

  static boolean solve(int n) {
    return tour(new int[n][n], 0, 0, 1);
  }

  public static void main(String[] args) {
    System.out.println(solve(5));
  }
}
