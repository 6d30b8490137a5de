package io.flatbed.console.access;

import com.google.common.base.Ascii;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.engine.ConsoleOptions;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where the console listens, and by which names and from where it may be reached. */
public final class Site {
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

  private final String host;
  private final ConsoleOptions options;
  private final Optional<String> url;

  /** Throws if that would let strangers in, or show them passwords. */
  public Site(String host, ConsoleOptions options, boolean hasUsers) {
    this.host = host;
    this.options = options;
    url =
        Optional.ofNullable(options.url())
            .map(given -> Ascii.toLowerCase(given).replaceFirst("(:443)?/?$", ""));
    if (isLoopback(host)) {
      return;
    } else if (!hasUsers) {
      throw new PipelineException(
          "others could reach "
              + host
              + ", and there are no users; add console.users or console.oidc to flatbed.yaml, or"
              + " leave --host out");
    } else if (options.tls() == null && options.proxy().isEmpty()) {
      throw new PipelineException(
          "passwords and files would cross the network to "
              + host
              + " unencrypted; add console.tls to flatbed.yaml, or name the proxy that ends TLS"
              + " under console.proxy");
    }
  }

  public String host() {
    return host;
  }

  public Optional<ConsoleOptions.Tls> tls() {
    return Optional.ofNullable(options.tls());
  }

  /** Whether browsers reach it by HTTPS. */
  public boolean isEncrypted() {
    return options.tls() != null || url.filter(given -> given.startsWith("https:")).isPresent();
  }

  /** Its address for people, with no slash at the end. */
  public String address(int port) {
    return url.orElse(scheme() + HostAndPort.fromParts(host, port));
  }

  /**
   * Whoever owns another name could point it here, and so read what a visitor's browser is shown.
   */
  public boolean isOwnHost(String header, String localAddress) {
    String name = Ascii.toLowerCase(header).replaceFirst(":\\d+$", "");
    return LOOPBACK.contains(name)
        || name.equalsIgnoreCase(host)
        || url.map(URI::create).map(URI::getHost).filter(name::equals).isPresent()
        || isSameAddress(name, localAddress);
  }

  public boolean isOwnOrigin(String origin, String hostHeader) {
    return url.filter(origin::equalsIgnoreCase).isPresent()
        || origin.equalsIgnoreCase(scheme() + hostHeader);
  }

  /** Whether a connection has come the way that was declared. */
  public boolean takes(String remoteAddress) {
    return options.proxy().isEmpty()
        || options.proxy().stream().anyMatch(proxy -> isSameAddress(proxy, remoteAddress));
  }

  /** Only the last address in the header is the proxy's own word. */
  public String visitor(String remoteAddress, List<String> forwardedFor) {
    String last =
        forwardedFor.isEmpty()
            ? ""
            : forwardedFor.get(forwardedFor.size() - 1).replaceFirst("(?s).*,", "").strip();
    return !options.proxy().isEmpty() && InetAddresses.isInetAddress(last) ? last : remoteAddress;
  }

  private String scheme() {
    return options.tls() == null ? "http://" : "https://";
  }

  private static boolean isSameAddress(String one, String other) {
    return Stream.of(one, other).map(Site::bare).allMatch(InetAddresses::isInetAddress)
        && InetAddresses.forString(bare(one)).equals(InetAddresses.forString(bare(other)));
  }

  private static String bare(String address) {
    return address.replaceAll("[\\[\\]]|%.*", "");
  }

  private static boolean isLoopback(String host) {
    try {
      return Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
    } catch (UnknownHostException e) {
      throw new PipelineException(
          "--host " + host + " is not known; give an address of this machine, such as 127.0.0.1");
    }
  }
}
