import java.util.*;

class Dice {
  static Stack<Integer> chosen =
      new Stack<>();

  static void roll(int dice) {
    if (dice == 0) { // base case
      System.out.println(chosen);
      return;
    }
    for (int face = 1; face <= 6; face++) {
      chosen.push(face); // choose
      roll(dice - 1); // explore
      chosen.pop(); // unchoose
    }
  }

  public static void main(String[] args) {
    roll(2);
  }
}
