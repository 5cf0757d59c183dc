"""What compiled classes reach for. Nothing here is run."""

import subprocess

from mazeviz.tracing.java import jdk
from mazeviz.tracing.java.reach import way_out
from tests.tracing.java_helpers import needs_jdk

STATEMENTS = {
    'new FileReader("a")': "java.io.FileReader",
    'new PrintWriter("a")': "java.io.PrintWriter",
    'new Formatter("a")': "java.util.Formatter",
    'java.nio.file.Path.of("a")': "java.nio.file.Path",
    "new java.net.Socket()": "java.net.Socket",
    'Runtime.getRuntime().exec("a")': "java.lang.Runtime",
    "Runnable r = ProcessBuilder::new": "java.lang.ProcessBuilder",
    'Class.forName("a")': "java.lang.Class",
    "new ClassLoader() {}": "java.lang.ClassLoader",
    """var out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    long big = 1L << 40; double half = 0.5; int[] copy = new int[1].clone(); assert big > half;
    out.println(new Scanner(System.in).next() + big + getClass().getSimpleName());
    List.of(1).stream().map(n -> n + 1).forEach(System.out::println);
    new HashMap<String, java.math.BigInteger>().entrySet().forEach(Map.Entry::getKey)""": None,
}


@needs_jdk
def test_files_the_network_processes_and_reflection_are_all_seen(tmp_path):
    for number, statement in enumerate(STATEMENTS):
        source = f"""import java.io.*; import java.util.*;
            class A{number} {{ void f() throws Exception {{ {statement}; }} }}"""
        (tmp_path / f"A{number}.java").write_text(source)
    javac = [jdk.find().tool("javac"), "-J-XX:TieredStopAtLevel=1", "-d", "."]
    subprocess.run([*javac, *tmp_path.glob("*.java")], cwd=tmp_path, check=True)
    for number, expected in enumerate(STATEMENTS.values()):
        (folder := tmp_path / str(number) / "classes").mkdir(parents=True)
        for file in tmp_path.glob(f"A{number}[.$]*class"):
            file.rename(folder / file.name)
        assert way_out(folder.parent) == expected
