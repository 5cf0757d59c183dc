import static java.lang.System.exit;

import java.io.*;
import java.util.*;
import java.util.concurrent.*;

/** The ways in which a program can end, or reach outside itself. Its argument picks one. */
public class Endings {
    static List<Integer> found = new ArrayList<>();

    static int down(int n) { return down(n + 1) + 1; }

    static void hook() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            found.add(9);
            System.out.println("hook");
        }));
    }

    static void later(Thread first) {
        new Thread(() -> {
            try { first.join(); } catch (InterruptedException never) {}
            found.add(5);
            System.out.println("later");
        }).start();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "unclosed":
                new PrintWriter("lost.txt").println("buffered");
                new PrintStream("kept.txt").println("written through");
                new FileWriter("part.txt").write("x".repeat(20_000));
                new FileOutputStream("gone.txt").close();
                new File("gone.txt").deleteOnExit();
                hook();
                break;
            case "exit":
                hook();
                try (var out = new PrintWriter("open.txt")) { out.print("lost"); exit(3); }
                finally { System.out.println("never"); }
            case "halt":
                hook();
                System.out.println("before");
                Runtime runtime = Runtime.getRuntime();
                runtime.halt(0);
            case "crash":
                hook();
                Thread.setDefaultUncaughtExceptionHandler((t, e) -> System.out.println(t.getName()));
                later(Thread.currentThread());
                throw new IllegalStateException();
            case "threads":
                ExecutorService pool = Executors.newFixedThreadPool(2);
                pool.submit(() -> found.add(1)).get();
                System.out.println(found);
                pool.shutdown();
                later(Thread.currentThread());
                break;
            case "overflow":
                try { down(0); } catch (StackOverflowError e) { System.out.println(e.getMessage()); }
                found.add(2);
                break;
            case "child":
                System.out.println("one");
                new ProcessBuilder(args[1], "-c", "print(input())").inheritIO().start().waitFor();
                System.out.println(System.getenv("N"));
        }
    }
}
