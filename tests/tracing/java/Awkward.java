import java.io.*;
import java.util.*;
import java.util.function.*;

/** Java that a rewriter could break. Traced or not, it must print the same. */
public class Awkward {
    interface Shape { int[] SIDES = {3, 4}; default int sides() { return SIDES[1]; } static int none() { return 0; } }
    enum Way { UP(-1) { int twice() { return -2; } }, DOWN(1); final int step; Way(int step) { this.step = step; } int twice() { return 2 * step; } }
    static class Base { final int id; Base(int id) { this.id = id; } Base() { this(7); } }
    static class Child extends Base implements Shape { int size; { size = 2; } Child() { super();size += Math.abs(id); } }
    class Inner { static final int ONE = 1; void bump() { count += ONE; } }
    static class Late { static int value; static { System.out.println("late"); value = 5; } }
    static class Own { static void add(int x) { total += x; } void push(Runnable r) { r.run(); } }

    static int total;
    int count;

    static <T extends Comparable<T>> T most(List<? extends T> items) { T best = null; for (T x : items) if (best == null || x.compareTo(best) > 0) best = x; return best; }
    static int sum(int... xs)[] { int s = 0; for (int x : xs) s += x; return new int[] {s}; }
    static int forever() { int n = 0; while (true) if (++n > 2) return n; }
    static int alsoForever() { for (;;) { do { return 1; } while (true); } }
    static byte small() { return 3; }
    static Character boxed() { return 65; }
    static Supplier<String> later() { return () -> { return "later"; }; }
    static int last() { try { return 1; } finally { total++; } }
    static void checked() throws IOException { throw new IOException("checked"); }
    static boolean either(int n) {
        int got;
        if (n > 0
                && (got = Math.abs(n)) > 1) return got > 2;
        return small() > n
                || either(n - 1);
    }

    static final boolean ALWAYS = true;
    static final int TWO = 2;
    static int constant() { while (ALWAYS && TWO > 1) { return 1; } }
    static char letter() { return 'a' + TWO; }
    static String assigned(int n, Character c, Boolean b) {
        int got; final int one = TWO > 1 ? 1 : 0;
        if (ALWAYS || n > 0) got = 1;
        if (n > 0 ? (got = n) > 1 : false) n += got;
        if (!(n < 0 || (got = 2) < 1)) n += got;
        switch (n) { case one: n++; }
        do n--; while (b = n > 7);
        return c + "" + -n + (b ? c : 0) + (c + 1) + Collections.max(List.of(1, 2)) * 1.5f + null;
    }

    public static void main(String[] args) throws Exception {
        System.out.println("early");
        System.out.println(Late.value + " " + Way.UP.twice() + Way.DOWN.twice() + new Child().size + new Child().sides() + Shape.none());
        Awkward outer = new Awkward();
        outer.new Inner().bump();
        Own.add(4);
        new Own().push(() -> total *= 2);
        System.out.println(outer.count + " " + total + most(List.of(2, 9)) + sum(1, 2)[0] + forever() + alsoForever());
        System.out.println("" + small() + boxed() + later().get() + last() + total + either(5));
        System.out.println(constant() + assigned(4, letter(), true));
        try { checked(); } catch (IOException | RuntimeException e) { System.out.println(e.getMessage()); }

        List<Integer> numbers = new ArrayList<>(List.of(5, 1, 0, 2));
        Integer boxed = 1;
        numbers.remove(boxed); numbers.remove(1); numbers.add(0, 8); numbers.remove((char) 1);
        numbers.add(total > 0 ? Collections.max(numbers) : 0);
        Supplier<Byte> narrowed = () -> TWO;
        try { List<Integer> none = null; none.add(1); } catch (NullPointerException e) { System.out.println(("" + e).contains("Hooks")); }
        numbers.sort((a, b) -> { int gap = a - b; return gap; });
        Set<Byte> bytes = new HashSet<>(); byte b = 1; bytes.add(b); b++; bytes.add(b--); bytes.remove(b);
        List<Runnable> jobs = new ArrayList<>(); jobs.add(() -> {}); jobs.add(System.out::println); jobs.add(null);
        Map<String, List<Long>> lists = new TreeMap<>();
        lists.computeIfAbsent("k", k -> new ArrayList<>()).add(3L);
        lists.put("j", new ArrayList<>());
        List raw = new ArrayList(); raw.add(true ? 1 : "x");
        Function<Integer, Boolean> adder = numbers::add; adder.apply(4);
        System.out.println(numbers + " " + bytes + jobs.size() + lists + raw);

        char[] letters = {'a', 'b'}; int[] counts = new int[128]; int i = 0, j;
        counts[letters[i++]]++; counts[0] = counts[counts[97]++] = 4; letters[i] += 1;
        System.out.println(letters);
        outer: for (i = 0, j = 9; i < j; i++, j--) for (int k : new int[] {1, 2}) { if (k == 2) continue outer; else if (i == 3) break outer; }
        for (int k = 0; k < 2; k++);
        do i++; while (i < 5);
        String line;
        BufferedReader in = new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in)));
        while ((line = in.readLine()) != null) System.out.print(line.toUpperCase());
        switch (i) { case 5: int z = 1; i += z; default: i++; break; case 0: }
        if (i > 0) switch (j) { default: j = 0; } else j = 1;
        final int once; if (i > 0) once = 1; else once = 2;
        synchronized (outer) { assert once == 1; }
        var counter = new Object() { int n; int next() { return ++n; } };
        counter.n += counter.next();
        class Local { int get() { return once; } }
        System.out.println(line + i + j + counter.n + new Local().get() + counts[0] + counts[1] + "é→😀");

        Thread other = new Thread(() -> System.out.println("other " + forever()));
        other.start(); other.join();
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
        out.printf("%5.2f%n", 1.5); out.close();
    }
}
