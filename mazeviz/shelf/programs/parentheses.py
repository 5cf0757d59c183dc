def build(text, left, right):
    if right == 0:  # base case
        print(text)
        return
    if left > 0:  # one is left to open
        build(text + "(", left - 1, right)
    if right > left:  # one is still open
        build(text + ")", left, right - 1)


if __name__ == "__main__":
    build("", 3, 3)
