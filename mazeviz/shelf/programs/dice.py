chosen = []


def roll(dice):
    if dice == 0:  # base case
        print(chosen)
        return
    for face in range(1, 7):
        chosen.append(face)  # choose
        roll(dice - 1)  # explore
        chosen.pop()  # unchoose


if __name__ == "__main__":
    roll(2)
