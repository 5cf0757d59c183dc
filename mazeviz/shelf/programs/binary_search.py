def search(a, key, low, high):
    if low > high:  # base case: not there
        return -1
    mid = (low + high) // 2
    if a[mid] == key:  # base case: found
        return mid
    if a[mid] < key:
        return search(a, key, mid + 1, high)
    return search(a, key, low, mid - 1)


def find(a, key):
    return search(a, key, 0, len(a) - 1)


if __name__ == "__main__":
    print(find([2, 3, 5, 8, 13], 8))
