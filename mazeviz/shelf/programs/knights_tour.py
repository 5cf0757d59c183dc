JUMPS = [(-2, 1), (-1, 2), (1, 2), (2, 1),
         (2, -1), (1, -2), (-1, -2), (-2, -1)]


def tour(board, row, col, move):
    board[row][col] = move  # choose
    if move == len(board) ** 2:  # base case
        return True
    for down, right in JUMPS:
        r, c = row + down, col + right
        if is_free(board, r, c):
            if tour(board, r, c, move + 1):
                return True
    board[row][col] = 0  # unchoose
    return False


def is_free(board, row, col):
    n = len(board)
    return (0 <= row < n and 0 <= col < n
            and board[row][col] == 0)


def solve(n):
    board = [[0] * n for _ in range(n)]
    return tour(board, 0, 0, 1)


if __name__ == "__main__":
    print(solve(5))
