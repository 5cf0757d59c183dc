grid = [list("..#..."),
        list("...#.."),
        list(".#.#.#"),
        list("#..#..")]


def fill(row, col):
    if not (0 <= row < 4 and 0 <= col < 6):
        return 0
    if grid[row][col] != ".":
        return 0
    grid[row][col] = "o"
    return (1 + fill(row - 1, col)
              + fill(row, col - 1)
              + fill(row + 1, col)
              + fill(row, col + 1))


if __name__ == "__main__":
    print(fill(1, 1))
