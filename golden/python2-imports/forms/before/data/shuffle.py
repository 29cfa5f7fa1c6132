from utils import seed  # shared

if __name__ == "__main__":
    print seed
