import java.util.*;

class Hanoi {
  static Map<Character, Stack<Integer>>
      pegs = new TreeMap<>();

  static int hanoi(int n, char from,
                   char to, char via) {
    if (n == 0) // base case: no moves
      return 0;
    int before = hanoi(n - 1, from, via, to);
    pegs.get(to).push(pegs.get(from).pop());
    int after = hanoi(n - 1, via, to, from);
    return before + 1 + after;
  }

  static int moves(int discs) {
    for (char peg = 'A'; peg <= 'C'; peg++)
      pegs.put(peg, new Stack<>());
    for (int size = discs; size > 0; size--)
      pegs.get('A').push(size);
    return hanoi(discs, 'A', 'C', 'B');
  }

  public static void main(String[] args) {
    System.out.println(moves(3));
  }
}
