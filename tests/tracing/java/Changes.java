import java.util.*;

/** Changes things at random, and after each change prints what is now in them all. */
public class Changes {
    static Random random = new Random(1);
    static List<Integer> list = new ArrayList<>();
    static Deque<Integer> deque = new ArrayDeque<>();
    static Stack<Integer> stack = new Stack<>();
    static Set<Integer> set = new HashSet<>();
    static Map<Integer, Integer> map = new HashMap<>();
    static StringBuilder text = new StringBuilder();
    static int[][] board = new int[3][12];
    static int count;

    static int any() {
        return random.nextInt(3);
    }

    static int adding() {
        list.add(any());
        return any();
    }

    static void change(int choice) {
        switch (choice) {
            case 0: list.add(any()); break;
            case 1: list.add(any(), any()); break;
            case 2: list.remove(any()); break;
            case 3: list.remove((Integer) any()); break;
            case 4: list.add(list.remove(0)); break;
            case 5: list.set(any(), adding()); break;
            case 6: Collections.swap(list, 0, list.size() - 1); break;
            case 7: list.addAll(List.of(1, 2, 0, 1, 2, 0, 1, 2, 0)); break;
            case 8: list.removeIf(x -> { return x == 1; }); break;
            case 9: list.subList(1, 3).clear(); break;
            case 10: for (var it = list.iterator(); it.hasNext(); ) if (it.next() == 2) it.remove(); break;
            case 11: deque.push(any()); deque.add(any()); break;
            case 12: deque.addLast(deque.pollLast() + 1); break;
            case 13: deque.remove(); break;
            case 14: if (any() > 0) deque.removeLast(); else deque.addFirst(deque.poll() + 1); break;
            case 15: stack.push(any()); break;
            case 16: stack.push(stack.pop() + stack.pop()); break;
            case 17: if (!set.add(any())) set.remove(any()); break;
            case 18: set.addAll(list); break;
            case 19: set.clear(); break;
            case 20: map.merge(any(), 1, Integer::sum); break;
            case 21: map.put(any(), map.remove(any())); break;
            case 22: map.keySet().remove(any()); break;
            case 23: for (var entry : map.entrySet()) entry.setValue(0); break;
            case 24: text.append(any()).append("ab"); break;
            case 25: text.deleteCharAt(any()); break;
            case 26: text.setLength(text.length() / 2); break;
            case 27: text.reverse().insert(0, 'x'); break;
            case 28: text.replace(0, 1, "yz"); break;
            case 29: board[any()][any()] += adding(); break;
            case 30: board[0][any()] = board[0][board[0][5]++ % 3] = any(); break;
            case 31: Arrays.fill(board[any()], any()); break;
            case 32: System.arraycopy(board[0], 0, board[1], 2, 3); break;
            case 33: board[any()] = board[any()].clone(); break;
            case 34: list.forEach(x -> count += x); break;
            case 35: list.add(list.remove(0) + adding()); break;
            default: Changes.count--;
        }
    }

    public static void main(String[] args) {
        for (int round = 0; round < 1500; round++) {
            try {
                change(random.nextInt(37));
            } catch (RuntimeException tooShort) {
                count++;
            }
            System.out.println(List.of(list, deque, stack, new TreeSet<>(set), new TreeMap<>(map).toString().replace("=", ":"),
                    "'" + text + "'", Arrays.deepToString(board), count).toString().replace("null", "None"));
        }
    }
}
