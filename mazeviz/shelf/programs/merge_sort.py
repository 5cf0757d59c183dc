def sort(a, low, high):
    if low >= high:  # base case: one item
        return
    mid = (low + high) // 2
    sort(a, low, mid)
    sort(a, mid + 1, high)
    merge(a, low, mid, high)


def merge(a, low, mid, high):
    old, i, j = a[:], low, mid + 1
    for k in range(low, high + 1):
        if j > high or (
                i <= mid and old[i] <= old[j]):
            a[k], i = old[i], i + 1
        else:
            a[k], j = old[j], j + 1


def ordered(a):
    sort(a, 0, len(a) - 1)
    return a


if __name__ == "__main__":
    print(ordered([5, 2, 7, 4, 1]))
