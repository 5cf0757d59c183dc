public class RatInAMaze {
    static int[][] maze = {
        {1, 1, 1, 1, 0, 1, 1},
        {1, 0, 0, 1, 1, 1, 0},
        {1, 1, 1, 0, 0, 1, 1},
        {0, 0, 1, 1, 0, 0, 1},
        {1, 1, 1, 0, 1, 1, 1},
    };

    static boolean go(int r, int c) {
        if (!isOpen(r, c)) return false;
        maze[r][c] = 2;
        if (r == 4 && c == 6) return true;
        if (go(r + 1, c) || go(r, c + 1)
                || go(r - 1, c) || go(r, c - 1))
            return true;
        maze[r][c] = 3;
        return false;
    }

    static boolean isOpen(int r, int c) {
        if (r < 0 || r > 4) return false;
        if (c < 0 || c > 6) return false;
        return maze[r][c] == 1;
    }

    public static void main(String[] args) {
        System.out.println(go(0, 0));
    }
}
