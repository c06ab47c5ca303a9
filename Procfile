web: exec threadesk up --host 0.0.0.0
