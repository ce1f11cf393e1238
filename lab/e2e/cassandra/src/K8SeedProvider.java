package org.apache.cassandra.locator;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Every address of every seed name that resolves. The config builder asks for this class by name. */
public final class K8SeedProvider implements SeedProvider {
    private final String[] names;

    public K8SeedProvider(Map<String, String> parameters) {
        names = parameters.get("seeds").split(",");
    }

    @Override
    public List<InetAddressAndPort> getSeeds() {
        List<InetAddressAndPort> seeds = new ArrayList<>();
        for (String name : names) {
            try {
                for (InetAddress address : InetAddress.getAllByName(name.trim())) {
                    seeds.add(InetAddressAndPort.getByAddress(address));
                }
            } catch (UnknownHostException e) {
                LoggerFactory.getLogger(K8SeedProvider.class).warn("The seed name {} does not resolve", name);
            }
        }
        return seeds;
    }
}
