"""What is known of Java's library, by the names of its classes and methods.

Whatever is handed to code that is not traced is taken to have changed. All that is here only
spares the runtime from looking: a name that is missing costs time, and never a change.
"""

import re

# Methods that change nothing, whatever their class.
READS = re.compile(
    r"(is|has|contains|peek|to(?!Array)|equals|compare|starts|ends)([A-Z]\w*)?|\w+Value(?<!setValue)"
    r"|size|length|charAt|substring|(index|lastIndex)Of|hashCode|ordinal|clone|print(ln|f)?"
)
# Classes whose static methods and constructors change nothing.
HARMLESS = re.compile(
    r"Math|Integer|Long|Double|Boolean|String|Objects|IO|Optional|Collectors|Comparator"
    r"|\w*(List|Set|Map|Deque|Queue|Builder|Exception)"
)

# The methods of collections and strings, by where in their object a change can be. A number
# after a name says that it is the method with so many arguments. See runtime/Mark.java.
_METHODS = {
    "NOWHERE": """get getOrDefault getFirst getLast forEach stream iterator listIterator next
        previous subList keySet values entrySet element empty first last firstKey lastKey floor
        ceiling higher lower floorKey ceilingKey higherKey lowerKey firstEntry lastEntry
        floorEntry ceilingEntry headSet tailSet subSet headMap tailMap subMap elementAt""",
    "END": "add/1 addLast append offer offerLast removeLast pollLast pollLastEntry setLength",
    "ALL_AT_END": "addAll/1",
    "TOP": "push pop",
    "FRONT": "addFirst offerFirst poll pollFirst pollFirstEntry removeFirst remove/0",
    "AT": "add/2 remove set/1 set/2 clear/1 setCharAt insert delete deleteCharAt removeElementAt",
    "KEY": "put putIfAbsent merge compute computeIfAbsent computeIfPresent replace",
    "ALL_KEYS": "putAll removeAll",
}
# The static methods of these classes, by where in the first argument that they can change.
UTILITIES = {"Arrays", "Collections", "System"}
_STATIC_METHODS = {
    "NOWHERE": """asList copyOf copyOfRange stream deepToString deepEquals binarySearch max min
        frequency nCopies singletonList unmodifiableList""",
    "SWAP": "swap",
    "RANGE": "fill/4 sort/3 sort/4",
    "COPY": "arraycopy",
    "ALL_AT_END": "addAll",
    "ANYWHERE": "fill sort reverse rotate shuffle",
}
_WHERE, _STATIC_WHERE = (
    {method: where for where, methods in table.items() for method in methods.split()}
    for table in (_METHODS, _STATIC_METHODS)
)


def where(method: str, arguments: int, static: bool = False) -> str:
    table = _STATIC_WHERE if static else _WHERE
    return table.get(f"{method}/{arguments}") or table.get(method, "UNKNOWN")
