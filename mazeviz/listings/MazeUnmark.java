// A way through a maze. A cell that is given up is freed, and may be entered again.
//
// java MazeUnmark.java [ORDER ROW ROW ...]

import java.util.List;
import java.util.Stack;

public class MazeUnmark {
    static final int[][] STEPS = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}}; // U, L, D and R

    final int[][] MOVES = new int[4][];
    final Stack<List<Integer>> path = new Stack<>();
    boolean[][] wall, goal, seen;

    // It is outside the maze, or a wall.
    boolean blocked(int r, int c) {
        return r < 0 || r >= wall.length || c < 0 || c >= wall[0].length || wall[r][c];
    }

    boolean findPath(int row, int col){       //: call
        seen[row][col] = true; // choose      //: record
        path.push(List.of(row, col));         //: push
        if (goal[row][col])                   //: base
            return true; // base case         //: arrive
        for (int[] move : MOVES) {            //: loop
            int r = row + move[0];            //: row
            int c = col + move[1];            //: neighbour
            if (blocked(r, c)) continue;      //: blocked outside wall
            if (seen[r][c]) continue;         //: on-path
            if (findPath(r, c)) // explore    //: explore
                return true;                  //: succeed
        }
        path.pop(); // unchoose               //: pop
        seen[row][col] = false;               //: unmark
        return false; // dead end             //: undo
    }

    void solve(String order, List<String> maze) {
        for (int i = 0; i < 4; i++)
            MOVES[i] = STEPS["ULDR".indexOf(order.charAt(i))];
        int rows = maze.size(), cols = maze.get(0).length();
        wall = new boolean[rows][cols];
        goal = new boolean[rows][cols];
        seen = new boolean[rows][cols];
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                wall[r][c] = maze.get(r).charAt(c) == '#';
                goal[r][c] = maze.get(r).charAt(c) == 'G';
            }
        }
        int start = String.join("", maze).indexOf('S');
        System.out.println(findPath(start / cols, start % cols) ? path : "No path");
    }

    public static void main(String[] args) {
        if (args.length == 0) args = new String[] {"DRUL", "S..#", ".#..", "...G"};
        new MazeUnmark().solve(args[0], List.of(args).subList(1, args.length));
    }
}
