def factorial(n):
    if n <= 1:  # base case
        return 1
    return n * factorial(n - 1)


if __name__ == "__main__":
    print(factorial(5))
