graph = [[2, 3], [3, 4], [0, 3, 4],
         [0, 1, 2, 4], [1, 2, 3]]
colours = [0] * len(graph)


def paint(vertex, most):
    if vertex == len(graph):  # base case
        return True
    for colour in range(1, most + 1):
        if is_safe(vertex, colour):
            colours[vertex] = colour  # choose
            if paint(vertex + 1, most):
                return True
            colours[vertex] = 0  # unchoose
    return False


def is_safe(vertex, colour):
    for other in graph[vertex]:
        if colours[other] == colour:
            return False
    return True


if __name__ == "__main__":
    print(paint(0, 3))
