package mazeviz;

import java.util.*;
import mazeviz.Hooks.Where;

/** An object that the running statement may change, and the arguments that tell where. */
final class Mark {
    /** An argument that was an int: list.remove(1) takes it as an index, unlike an Integer. */
    static final class Index {
        final int value;

        Index(int value) {
            this.value = value;
        }
    }

    final Object object;
    final Where where;
    final List<Object> arguments = new ArrayList<>(2);
    int awaited; // arguments, which have to come before its call can be made
    int looks; // how often it might have been compared
    boolean costly;

    Mark(Object object, Where where, int awaited) {
        this.object = object;
        this.where = where;
        this.awaited = awaited;
    }

    /** The stretches of a list that may be new: the start and the end of each, as it is now. */
    int[] stretches(int size, int growth) {
        int added = Math.max(growth, 0), first = index(0), second = index(1);
        boolean deque = object instanceof Deque, list = object instanceof List;
        boolean indexed = list || !(object instanceof Collection);
        int[] whole = {0, size}, front = {0, added}, end = {size - added, size};
        if (!deque && !indexed) return whole;
        switch (where) {
            case END: case ALL_AT_END: return end;
            case FRONT: return front;
            case TOP: return deque ? front : end;
            case AT:
                if (!indexed || first < 0) return whole;
                return new int[] {first, first + (growth == 0 ? 1 : added)};
            case SWAP: case RANGE: case COPY:
                if (first < 0 || second < 0 || growth != 0) return whole;
                if (where == Where.SWAP) return new int[] {first, first + 1, second, second + 1};
                return new int[] {first, where == Where.COPY ? first + second : second};
            default: return whole;
        }
    }

    private int index(int at) {
        Object argument = at < arguments.size() ? arguments.get(at) : null;
        return argument instanceof Index ? ((Index) argument).value : -1;
    }

    /** The keys at which a set or a map may have changed, or null if that may be any. */
    List<Object> keys() {
        if (arguments.isEmpty() || where.compareTo(Where.ALL_KEYS) > 0) return null;
        Object key = arguments.get(0);
        if (where != Where.ALL_KEYS && where != Where.ALL_AT_END) {
            return Collections.singletonList(key instanceof Index ? ((Index) key).value : key);
        }
        if (key instanceof Map) key = ((Map<?, ?>) key).keySet();
        boolean listed = key instanceof Collection && !Values.isOwn(key.getClass());
        return listed ? Values.items(key) : null;
    }

    /** Takes the key that a set or a map is about to lose, as if it were an argument. */
    void noteKey() {
        if (object instanceof Iterator && where == Where.FRONT) {
            Object entry = Views.field(object, "current");
            if (entry == null) entry = Views.field(object, "lastReturned");
            if (entry instanceof Map.Entry) arguments.add(((Map.Entry<?, ?>) entry).getKey());
        }
        Object keys = object instanceof NavigableMap
                ? ((NavigableMap<?, ?>) object).navigableKeySet() : object;
        if (!(keys instanceof SortedSet) || !arguments.isEmpty()) return;
        SortedSet<?> sorted = (SortedSet<?>) keys;
        if (where == Where.FRONT && !sorted.isEmpty()) arguments.add(sorted.first());
        if (where == Where.END && !sorted.isEmpty()) arguments.add(sorted.last());
    }
}
