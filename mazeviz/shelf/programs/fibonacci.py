def fib(n):
    if n <= 1:  # base case
        return n
    return fib(n - 1) + fib(n - 2)


if __name__ == "__main__":
    print(fib(6))
