class BinarySearch {
  static int search(int[] a, int key,
                    int low, int high) {
    if (low > high) // base case: not there
      return -1;
    int mid = (low + high) / 2;
    if (a[mid] == key) // base case: found
      return mid;
    if (a[mid] < key)
      return search(a, key, mid + 1, high);
    return search(a, key, low, mid - 1);
  }

  static int find(int[] a, int key) {
    return search(a, key, 0, a.length - 1);
  }

  public static void main(String[] args) {
    System.out.println(
        find(new int[] {2, 3, 5, 8, 13}, 8));
  }
}
