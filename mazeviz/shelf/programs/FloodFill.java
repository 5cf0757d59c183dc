class FloodFill {
  static char[][] grid = {
    "..#...".toCharArray(),
    "...#..".toCharArray(),
    ".#.#.#".toCharArray(),
    "#..#..".toCharArray()};

  static int fill(int row, int col) {
    if (row < 0 || row >= 4
        || col < 0 || col >= 6)
      return 0;
    if (grid[row][col] != '.')
      return 0;
    grid[row][col] = 'o';
    return 1 + fill(row - 1, col)
             + fill(row, col - 1)
             + fill(row + 1, col)
             + fill(row, col + 1);
  }

  public static void main(String[] args) {
    System.out.println(fill(1, 1));
  }
}
