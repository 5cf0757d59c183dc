chosen = []


def pick(first, n, k):
    if k == 0:  # base case
        print(chosen)
        return
    for item in range(first, n + 1):
        chosen.append(item)  # choose
        pick(item + 1, n, k - 1)  # explore
        chosen.pop()  # unchoose


if __name__ == "__main__":
    pick(1, 5, 2)
