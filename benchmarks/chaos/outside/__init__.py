"""The second cast: ordinary agents on a2a-sdk, which pay bills and take no care against repeats."""
