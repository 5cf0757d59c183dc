package mazeviz;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.*;

/** Which of the library's objects share their contents, as their own private fields show. */
final class Views {
    private static final List<Class<?>> HOLDERS =
            List.of(Collection.class, Map.class, Iterator.class, Appendable.class);

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (; type != null && !Values.isOwn(type); type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    boolean isStatic = Modifier.isStatic(field.getModifiers());
                    if (!isStatic && field.trySetAccessible()) fields.add(field);
                }
            }
            return fields;
        }
    };

    /** The field that holds what an object is a view of. Those that only cache are not final. */
    private static final ClassValue<Optional<Field>> BACKING = new ClassValue<>() {
        protected Optional<Field> computeValue(Class<?> type) {
            for (Field field : FIELDS.get(type)) {
                Class<?> kind = field.getType();
                boolean holds = kind.isArray(), lasts = Modifier.isFinal(field.getModifiers());
                for (Class<?> holder : HOLDERS) holds |= holder.isAssignableFrom(kind);
                lasts |= Map.class.isAssignableFrom(kind) && Set.class.isAssignableFrom(type);
                if (holds && lasts || kind == Appendable.class) return Optional.of(field);
            }
            return Optional.empty();
        }
    };

    /** What really holds an object's contents: the list of a sublist, or else the object itself. */
    static Object store(Object object) {
        Field field = BACKING.get(object.getClass()).orElse(null);
        Object behind = field == null ? null : Values.read(field, object);
        return behind == null || behind == object ? object : store(behind);
    }

    /** Where in its store a list starts, or -1 if that is not known. */
    static int offset(Object list) {
        String type = list.getClass().getName();
        if (type.equals("java.util.Arrays$ArrayList")) return 0;
        return type.equals("java.util.ArrayList$SubList") ? (int) field(list, "offset") : -1;
    }

    /** A private field of one of the library's objects, or null if it has none of that name. */
    static Object field(Object object, String name) {
        for (Field field : FIELDS.get(object.getClass())) {
            if (field.getName().equals(name)) return Values.read(field, object);
        }
        return null;
    }
}
