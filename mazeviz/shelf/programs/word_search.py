grid = [list("STAR"),
        list("TREE"),
        list("ACKS"),
        list("NETS")]
MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def spell(word, row, col):
    grid[row][col] = "*"  # choose
    if len(word) == 1:  # base case
        return True
    for down, right in MOVES:
        r, c = row + down, col + right
        if holds(r, c, word[1]):
            if spell(word[1:], r, c):
                return True
    grid[row][col] = word[0]  # unchoose
    return False


def holds(row, col, letter):
    return (0 <= row < 4 and 0 <= col < 4
            and grid[row][col] == letter)


def find(word):
    for row in range(4):
        for col in range(4):
            if holds(row, col, word[0]):
                if spell(word, row, col):
                    return True
    return False


if __name__ == "__main__":
    print(find("STACK"))
