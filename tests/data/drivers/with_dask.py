from dask_jobqueue import SGECluster
from distributed import Client

if __name__ == "__main__":
    options = {"host": "127.0.0.1", "dashboard_address": None}
    cluster = SGECluster(cores=1, memory="1GB", resource_spec="h_vmem=1G", scheduler_options=options)
    with cluster, Client(cluster) as client:
        cluster.scale(1)
        print(client.submit(sum, range(101)).result(timeout=900))
