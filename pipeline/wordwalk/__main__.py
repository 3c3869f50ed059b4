from wordwalk.cli.main import run

run()
