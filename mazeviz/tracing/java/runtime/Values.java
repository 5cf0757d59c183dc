package mazeviz;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Looking inside any value, and writing it as a literal or as JSON. */
final class Values {
    static final int SCALAR = -1;
    private static final int LONGEST_LITERAL = 200, LONGEST_ARRAY = 1_000_000, DEEPEST_JSON = 200;

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            if (!isOwn(type)) fields.addAll(List.of(type.getFields()));
            for (Class<?> each = type; isOwn(each); each = each.getSuperclass()) {
                fields.addAll(List.of(each.getDeclaredFields()));
            }
            fields.removeIf(field -> field.getName().startsWith("$") || !field.trySetAccessible());
            return fields;
        }
    };

    private static final ClassValue<Boolean> OWN = new ClassValue<>() {
        protected Boolean computeValue(Class<?> type) {
            return Worker.startOf(type.getName()) != null;
        }
    };

    /** Whether a class is one of the program's. */
    static boolean isOwn(Class<?> type) {
        return type != null && type.getClassLoader() != null && OWN.get(type);
    }

    static boolean isPlain(Object value) {
        return value instanceof String || value instanceof Integer || value instanceof Character;
    }

    static boolean holdsPrimitives(Object value) {
        Class<?> item = value.getClass().getComponentType();
        return item != null && item.isPrimitive() || isBuilder(value);
    }

    /** A sublist is of no more use once its list has changed in size. */
    static boolean isOutdated(Object list) {
        try {
            return list instanceof List && ((List<?>) list).size() < 0;
        } catch (ConcurrentModificationException outdated) {
            return true;
        }
    }

    /** A class stands for its static fields. */
    static int shape(Object value) {
        if (value == null || isPlain(value) || value instanceof Enum) return SCALAR;
        if (value instanceof AtomicInteger || value instanceof AtomicLong) return Journal.RECORD;
        if (value instanceof Number || value instanceof Boolean) return SCALAR;
        Class<?> type = value.getClass();
        if (type.isArray()) return Array.getLength(value) > LONGEST_ARRAY ? SCALAR : Journal.LIST;
        if (value instanceof Class) return isOwn((Class<?>) value) ? Journal.RECORD : SCALAR;
        boolean holds = value instanceof Collection || value instanceof Map;
        if (isOwn(type) && !(holds && type.isAnonymousClass())) {
            return type.isSynthetic() ? SCALAR : Journal.RECORD;
        }
        if (value instanceof Set || value instanceof BitSet) return Journal.SET;
        if (value instanceof Map) return Journal.MAP;
        if (value instanceof Collection || isBuilder(value)) return Journal.LIST;
        return value instanceof Map.Entry || isPoint(value) ? Journal.RECORD : SCALAR;
    }

    static boolean isBuilder(Object value) {
        return value instanceof StringBuilder || value instanceof StringBuffer;
    }

    private static boolean isPoint(Object value) {
        return value.getClass().getName().equals("java.awt.Point");
    }

    static int size(Object list) {
        if (list instanceof Collection) return ((Collection<?>) list).size();
        if (list instanceof Map) return ((Map<?, ?>) list).size();
        if (list instanceof BitSet) return ((BitSet) list).cardinality();
        return isBuilder(list) ? ((CharSequence) list).length() : Array.getLength(list);
    }

    private static Object item(Object list, int index) {
        if (list instanceof int[]) return ((int[]) list)[index];
        if (list instanceof char[]) return ((char[]) list)[index];
        if (list instanceof boolean[]) return ((boolean[]) list)[index];
        if (list instanceof Object[]) return ((Object[]) list)[index];
        return isBuilder(list) ? ((CharSequence) list).charAt(index) : Array.get(list, index);
    }

    static List<Object> items(Object list) {
        if (list instanceof Collection) return new ArrayList<>((Collection<?>) list);
        if (list instanceof BitSet) return items(((BitSet) list).stream().toArray());
        return items(list, 0, size(list));
    }

    static List<Object> items(Object list, int from, int to) {
        if (list instanceof Collection && to - from == size(list)) return items(list);
        List<Object> items = new ArrayList<>(to - from);
        if (!(list instanceof Collection)) {
            for (int index = from; index < to; index++) items.add(item(list, index));
            return items;
        }
        boolean backwards = from > 0 && !(list instanceof List); // the end of a deque
        Iterator<?> each = list instanceof List ? ((List<?>) list).listIterator(from)
                : backwards ? ((Deque<?>) list).descendingIterator()
                : ((Iterable<?>) list).iterator();
        while (items.size() < to - from) items.add(each.next());
        if (backwards) Collections.reverse(items);
        return items;
    }

    static boolean has(Object table, Object key) {
        if (table instanceof BitSet) return ((BitSet) table).get((Integer) key);
        return (table instanceof Map ? ((Map<?, ?>) table).keySet() : (Set<?>) table).contains(key);
    }

    /** A set's keys are its values. A map that orders its keys by use must not feel this one. */
    static Object valueAt(Object table, Object key) {
        if (!(table instanceof Map)) return key;
        Map<?, ?> map = (Map<?, ?>) table;
        Object store = Views.store(map);
        if (store instanceof LinkedHashMap && (boolean) Views.field(store, "accessOrder")) {
            for (var entry : map.entrySet()) {
                if (Objects.equals(entry.getKey(), key)) return entry.getValue();
            }
        }
        return map.get(key);
    }

    /** Keys and values in turn. A set's keys are its values, and a record's are names. */
    static List<Object> pairs(Object value) {
        List<Object> pairs = new ArrayList<>();
        if (shape(value) == Journal.SET) {
            for (Object item : items(value)) Collections.addAll(pairs, item, item);
        } else if (shape(value) == Journal.MAP) {
            for (var entry : ((Map<?, ?>) value).entrySet()) {
                Collections.addAll(pairs, entry.getKey(), entry.getValue());
            }
        } else if (value instanceof Map.Entry && !isOwn(value.getClass())) {
            var entry = (Map.Entry<?, ?>) value;
            Collections.addAll(pairs, "key", entry.getKey(), "value", entry.getValue());
        } else if (value instanceof Number) {
            Collections.addAll(pairs, "value", ((Number) value).longValue());
        } else {
            boolean statics = value instanceof Class;
            for (Field field : FIELDS.get(statics ? (Class<?>) value : value.getClass())) {
                if (Modifier.isStatic(field.getModifiers()) != statics) continue;
                if (statics && field.getDeclaringClass() != value) continue;
                if (field.isEnumConstant()) continue;
                pairs.add(field.isSynthetic() ? nameOfCaptured(field) : field.getName());
                pairs.add(read(field, value));
            }
        }
        return pairs;
    }

    /** An inner class keeps its outer object in this$0, and a captured variable x in val$x. */
    private static String nameOfCaptured(Field field) {
        return field.getName().startsWith("this$") ? "outer" : field.getName().replace("val$", "");
    }

    static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static String typeName(Object value) {
        Class<?> type = value instanceof Class ? (Class<?>) value : value.getClass();
        if (type.isSynthetic()) return "lambda";
        if (!isOwn(type) && type.getName().contains("$") && value instanceof List) return "List";
        return type.isAnonymousClass() ? "anonymous" : type.getSimpleName();
    }

    static String literal(Object value) {
        if (value instanceof Character) return quoted(value.toString(), '\'');
        if (value instanceof String) return quoted(shortened((String) value), '"');
        if (value instanceof Enum) return ((Enum<?>) value).name();
        boolean plain = value == null || value instanceof Number || value instanceof Boolean;
        return plain ? shortened(String.valueOf(value)) : typeName(value);
    }

    private static String shortened(String text) {
        return text.length() > LONGEST_LITERAL ? text.substring(0, LONGEST_LITERAL) + "…" : text;
    }

    static String quoted(String text, char quote) {
        StringBuilder out = new StringBuilder().append(quote);
        for (char each : text.toCharArray()) {
            if (each == quote || each == '\\') out.append('\\').append(each);
            else if (each == '\n') out.append("\\n");
            else if (each < ' ') out.append(String.format("\\u%04x", (int) each));
            else out.append(each);
        }
        return out.append(quote).toString();
    }

    /** `open` holds the objects that this one is inside, since it may also contain them. */
    static void json(Object value, StringBuilder out, Set<Object> open) {
        int shape = value != null && value.getClass().isArray() ? Journal.LIST : shape(value);
        if (value instanceof Collection && !(value instanceof Set)) shape = Journal.LIST;
        if (value == null || value instanceof Boolean || value instanceof Number) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.append(quoted(value.toString(), '"'));
        } else if (shape == SCALAR) {
            out.append(quoted(literal(value), '"'));
        } else if (open.size() > DEEPEST_JSON || !open.add(value)) {
            out.append("\"…\"");
        } else {
            boolean isList = shape == Journal.LIST || shape == Journal.SET;
            List<Object> parts = isList ? items(value) : pairs(value);
            out.append(isList ? '[' : '{');
            for (int at = 0; at < parts.size(); at++) {
                if (at > 0) out.append(',');
                if (!isList) out.append(quoted(String.valueOf(parts.get(at++)), '"')).append(':');
                json(parts.get(at), out, open);
            }
            out.append(isList ? ']' : '}');
            open.remove(value);
        }
    }
}
