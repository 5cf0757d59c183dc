pegs = {"A": [], "B": [], "C": []}


def hanoi(n, start, end, via):
    if n == 0:  # base case: no moves
        return 0
    before = hanoi(n - 1, start, via, end)
    pegs[end].append(pegs[start].pop())
    after = hanoi(n - 1, via, end, start)
    return before + 1 + after


def moves(discs):
    pegs["A"].extend(range(discs, 0, -1))
    return hanoi(discs, "A", "C", "B")


if __name__ == "__main__":
    print(moves(3))
