import java.util.*;

class MergeSort {
  static void sort(int[] a, int low,
                   int high) {
    if (low >= high) // base case: one item
      return;
    int mid = (low + high) / 2;
    sort(a, low, mid);
    sort(a, mid + 1, high);
    merge(a, low, mid, high);
  }

  static void merge(int[] a, int low,
                    int mid, int high) {
    int[] old = a.clone();
    int i = low, j = mid + 1;
    for (int k = low; k <= high; k++)
      if (j > high
          || i <= mid && old[i] <= old[j])
        a[k] = old[i++];
      else
        a[k] = old[j++];
  }

  static int[] ordered(int[] a) {
    sort(a, 0, a.length - 1);
    return a;
  }

  public static void main(String[] args) {
    System.out.println(Arrays.toString(
        ordered(new int[] {5, 2, 7, 4, 1})));
  }
}
