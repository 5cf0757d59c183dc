class Colouring {
  static int[][] graph = {{2, 3}, {3, 4},
    {0, 3, 4}, {0, 1, 2, 4}, {1, 2, 3}};
  static int[] colours =
      new int[graph.length];

  static boolean paint(int vertex,
                       int most) {
    if (vertex == graph.length) // base case
      return true;
    for (int c = 1; c <= most; c++)
      if (isSafe(vertex, c)) {
        colours[vertex] = c; // choose
        if (paint(vertex + 1, most))
          return true;
        colours[vertex] = 0; // unchoose
      }
    return false;
  }

  static boolean isSafe(int vertex,
                        int colour) {
    for (int other : graph[vertex])
      if (colours[other] == colour)
        return false;
    return true;
  }

  public static void main(String[] args) {
    System.out.println(paint(0, 3));
  }
}
