"""What a job's error can say to whoever runs the job."""


class Unreachable(Exception):
    """This process cannot reach what the job needs. Another replica may."""
