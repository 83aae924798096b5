from pairbench_cli.main import app

app(prog_name="pairbench")
