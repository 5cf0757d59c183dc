memo = {}


def fib(n):
    if n <= 1:  # base case
        return n
    if n not in memo:
        memo[n] = fib(n - 1) + fib(n - 2)
    return memo[n]


if __name__ == "__main__":
    print(fib(6))
